import { type JsonObject, stringAt } from '../../model/json.js';
import { quote } from '../../model/phrases.js';
import { specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';
import { advertisedIssuers, documentOf, isForBrowsers, resourceMetadata, stringsAt } from './metadata.js';
import { ifOAuth, issuerSeverity } from './severity.js';

function lacking(document: JsonObject, fields: string[]): string[] {
  return fields.filter((field) => stringAt(document, field) === undefined);
}

function quoteFields(document: JsonObject, fields: string[]): string {
  return fields.map((field) => `${field}: ${quote(document[field])}`).join('\n');
}

export const malformedMetadata: Rule = {
  id: 'oauth/malformed-metadata',
  severity: 'error',
  check: 'login-setup',
  summary: 'A metadata document lacks a field that a login needs.',
  why: "Resource metadata must give resource and at least one authorization server. That server's metadata must give its issuer and token endpoint, and an authorization endpoint unless it offers no browser login. Lacking response_types_supported, which is required too and without which the official TypeScript SDK refuses the document, is a warning.",
  fix: 'Give each of these as a URL string, and authorization_servers as a list of them.',
  source: specUrl('basic/authorization/authorization-server-discovery'),
  *find({ oauth }) {
    if (!oauth) return;
    const resource = resourceMetadata(oauth)?.document;
    if (resource) {
      const fields = lacking(resource, ['resource']);
      if (advertisedIssuers(oauth).length === 0) fields.push('authorization_servers');
      if (fields.length > 0) {
        yield {
          message: `The resource metadata has no usable ${fields.join(' or ')}`,
          severity: ifOAuth(oauth, 'error'),
          evidence: quoteFields(resource, fields),
        };
      }
    }
    for (const candidate of oauth.issuers) {
      const metadata = documentOf(candidate);
      if (!metadata) continue;
      const forBrowsers = isForBrowsers(metadata) && oauth.login?.grant !== 'client_credentials';
      const fields = lacking(metadata, [
        'issuer',
        'token_endpoint',
        ...(forBrowsers ? ['authorization_endpoint'] : []),
      ]);
      if (fields.length === 0) {
        if (forBrowsers && stringsAt(metadata, 'response_types_supported').length === 0) {
          yield {
            message: `The metadata of ${candidate.issuer} has no usable response_types_supported`,
            severity: ifOAuth(oauth, 'warn'),
            fix: 'Add "response_types_supported": ["code"].',
          };
        }
        continue;
      }
      yield {
        message: `The metadata of ${candidate.issuer} has no usable ${fields.join(' or ')}`,
        severity: issuerSeverity(oauth),
        evidence: quoteFields(metadata, fields),
      };
    }
  },
};
