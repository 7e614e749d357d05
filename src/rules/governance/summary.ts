import type { Evidence } from '../../model/evidence.js';
import type { Publication } from '../../model/exposure.js';

/** The bare words are too common: a server may well look up licence plates or search terms. */
const MENTIONS = [
  /\bterms (?:of (?:service|use)|(?:and|&) conditions)\b/i,
  /\b(?:privacy (?:policy|notice|statement)|acceptable use policy|licen[cs]e agreement|licen[cs]ed under)\b/i,
  /\b(?:MIT|Apache|BSD|ISC|MPL|[AL]?GPL|CC[ -]BY)[\w .-]{0,12} licen[cs]ed?\b/i,
  /\blicen[cs]e: *(?:MIT|Apache|BSD|ISC|MPL|[AL]?GPL|CC|proprietary|https?:)/i,
  /\b(?:terms|privacy): *https?:/i,
  /https?:\/\/\S{1,200}\/(?:terms|tos|privacy|legal|licen[cs]e)\b/i,
];

/** Whether there are terms, on a page or in the instructions. Undefined when the server was not asked. */
export function termsState({ governance, listings }: Evidence): Publication['state'] | undefined {
  if (!governance) return undefined;
  const isMentioned = listings.some(({ instructions }) => MENTIONS.some((each) => each.test(instructions ?? '')));
  return isMentioned ? 'found' : governance.terms.state;
}

/** Null when the server was not asked, or its answers did not settle both. */
export function governanceOf(evidence: Evidence): { terms: boolean; securityContact: boolean } | null {
  const terms = termsState(evidence);
  const contact = evidence.governance?.securityContact.state;
  if (terms === undefined || terms === 'unknown' || contact === 'unknown') return null;
  return { terms: terms === 'found', securityContact: contact === 'found' };
}
