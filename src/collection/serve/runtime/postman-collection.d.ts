/** The part of the package that we use; its own types don't resolve. */
declare module 'postman-collection' {
  interface List<Value> {
    all(): { key: string; value: Value }[];
    get(key: string): Value | undefined;
  }

  export type CookieList = List<string>;

  export interface Request {
    method: string;
    url: { toString(): string; addQueryParams(pairs: object[]): void };
    headers: List<unknown>;
    toJSON(): unknown;
  }

  export interface Item {
    request: Request;
  }

  export class Collection {
    constructor(definition: object);
    forEachItem(visit: (item: Item) => void): void;
  }

  export class Response {
    constructor(definition: object);
    code: number;
    status?: string;
    headers: List<string>;
    stream?: Buffer;
    responseTime?: number;
  }

  export class VariableScope {
    constructor(definition: object);
    values: List<unknown>;
    has(key: string): boolean;
    get(key: string): unknown;
    set(key: string, value: unknown): void;
  }

  export const Property: { replaceSubstitutions(text: string, variables: List<unknown>[]): string };
}
