declare module 'postman-collection-transformer' {
  const transformer: {
    convert(
      collection: object,
      options: { inputVersion: string; outputVersion: string; retainIds?: boolean },
      done: (error: Error | null, converted?: unknown) => void,
    ): void;
  };
  export default transformer;
}
