import { InvalidArgumentError } from 'commander';
import { CLIENT_CAPABILITIES, type ClientCapability } from '../../model/options.js';

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function numberBetween(least: number, most: number, expected: string, { isWhole = false } = {}) {
  return (text: string): number => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It should be ${expected}.`);
  };
}

export function capabilityList(text: string, earlier: ClientCapability[] = []): ClientCapability[] {
  const named = [...earlier, ...text.split(',').map((name) => name.trim())];
  const known = CLIENT_CAPABILITIES.filter((capability) => named.includes(capability));
  if (known.length === new Set(named).size) return known;
  throw new InvalidArgumentError(`It should be a list from ${CLIENT_CAPABILITIES.join(',')}.`);
}

export const seconds = numberBetween(0.001, 86_400, 'a number of seconds above 0, at most 86400');
