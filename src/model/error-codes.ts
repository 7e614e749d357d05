export const ERROR_CODES = {
  methodNotFound: -32601,
  invalidParams: -32602,
  legacyResourceNotFound: -32002,
  headerMismatch: -32020,
  missingClientCapability: -32021,
  unsupportedVersion: -32022,
  urlElicitationRequired: -32042,
} as const;
