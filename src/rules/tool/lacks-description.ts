import type { JsonObject } from '../../model/json.js';

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** A description of another type than string is not counted as lacking: it is there, and malformed. */
export function lacksDescription({ description }: JsonObject): boolean {
  return typeof description === 'string' ? !VISIBLE.test(description) : description == null;
}
