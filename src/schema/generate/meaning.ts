import { FORMATS } from './formats.js';
import { type HostOdds, RESERVED } from './hosts.js';
import { type Shape, textsOf } from './shape.js';

export const DIRECTORY = '.';
export const FILE = 'test.txt';

/** A string for each thing that a property may be: how its name ends, and how its description opens. First match wins. */
const MEANINGS: [sample: string, name: RegExp, description?: RegExp][] = [
  [FORMATS.uuid.sample, /\b(uuid|guid)$/, /\b(uuid|guid)\b/],
  [FORMATS.email.sample, /\b(e ?mail|email address|cc|bcc)$/, /\be-?mail address/],
  [FORMATS.uri.sample, /\b(url|uri|link|href|website|endpoint|webhook)$/, /\b(urls?|uri)\b/],
  [FORMATS.cidrv4.sample, /\b(cidr|subnet)$/, /\bcidr\b/],
  [RESERVED.ipv6, /\bipv6( address)?$/, /\bipv6 address/],
  [RESERVED.ipv4, /\b(ip|ipv4)( address| addr)?$/, /\bip(v4)? address/],
  [RESERVED.host, /\b(host|host ?name|domain|domain name|fqdn)$/, /\b(host ?name|domain name)\b/],
  ['UTC', /\b(time ?zone|tz)$/, /\btime ?zone\b/],
  [
    FORMATS['date-time'].sample,
    /\b(date ?time|timestamp|(start|end) time|(created|updated) (at|after|before))$/,
    /\b(iso[ -]?8601|rfc[ -]?3339)\b/,
  ],
  [FORMATS.date.sample, /\bdate$/, /\bdate\b/],
  ['12:00', /\btime$/],
  [
    DIRECTORY,
    /\b(dir|directory|folder|cwd|workdir|root|(dir|directory|folder|repo|repository|project) path)$/,
    /\b(directory|folder path|path (to|of) (\w+ ){0,2}folder)\b/,
  ],
  [FILE, /\b(file|file ?name|file ?path)$/, /\b(file ?(path|name)|(path|name) (to|of) (\w+ ){0,2}file)\b/],
  [DIRECTORY, /\bpath$/],
  ['*', /\bglob$/, /\bglob\b/],
  ['en-US', /\blocale$/],
  ['en', /\b(lang|language code)$/],
  ['US', /\bcountry( code)?$/],
  ['USD', /\bcurrency( code)?$/],
  ['+12025550100', /\bphone( number)?$/],
  ['#000000', /\bcolou?r$/],
  ['1.0.0', /\b(version|semver)$/],
  ['text/plain', /\b(mime|content|media) ?type$/],
  ['SELECT 1', /\bsql$/, /\bsql (query|statement)/],
  ['{}', /\bjson$/, /\bjson (string|object)/],
  [FORMATS.base64.sample, /\bbase64$/, /\bbase64\b/],
];
const ID = /\b(id|iid|number|count|page|limit|offset|port)$/;
const OPENING_WORDS = 6;

/** Strings that suit what a property's name and description say it is, best first. */
export function meaningfulStrings(shape: Shape, name: string): string[] {
  const words = nameWords(name);
  const description = descriptionOf(shape);
  // Further on, a description speaks of other things than the value itself.
  const opening = description.split(/\s+/, OPENING_WORDS).join(' ');
  const named = MEANINGS.filter(([, pattern]) => pattern.test(words)).map(([sample]) => sample);
  const described = MEANINGS.filter(([, , pattern]) => pattern?.test(opening)).map(([sample]) => sample);
  const spelledOut = /yyyy-mm-dd(t?)/.exec(description);
  const layout = spelledOut ? [FORMATS[spelledOut[1] ? 'date-time' : 'date'].sample] : [];
  if (ID.test(words)) return [...described.filter((sample) => sample === FORMATS.uuid.sample), '1'];
  // A bare `path` may be either a file or a directory, and only the description tells.
  if (words === 'path') return /\bfile\b/.test(opening) && !/director|folder/.test(opening) ? [FILE] : [DIRECTORY];
  return [...layout, ...named, ...described];
}

export function hostOdds(shape: Shape, name: string): HostOdds {
  const words = nameWords(name);
  const formats = textsOf(shape, 'format').join(' ');
  if (/hostname|ipv[46]/.test(formats) || /\b(host|host ?name|fqdn|ip|ip addr(ess)?)$/.test(words)) return 'certain';
  const networked =
    /\b(url|uri|iri|host|hostname|domain|server|endpoint|address|proxy|site|website|e-?mail|broker)s?\b/;
  return networked.test(`${words} ${formats} ${descriptionOf(shape)}`) ? 'likely' : 'unlikely';
}

export function descriptionOf(shape: Shape): string {
  return (textsOf(shape, 'description')[0] ?? '').slice(0, 300).toLowerCase();
}

/** `timeoutMs` becomes `timeout ms`. */
export function spacedName(name: string): string {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/[^A-Za-z\d]+/g, ' ');
  return spaced.trim().toLowerCase();
}

/** `baseURLs` becomes `base url`. */
function nameWords(name: string): string {
  return spacedName(name)
    .replace(/ies$/, 'y')
    .replace(/(?<=ss)es$|(?<!s)s$/, '');
}
