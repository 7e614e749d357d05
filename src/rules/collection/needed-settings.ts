/** The types of auth that Postman's runtime signs, with the settings that each can't do without. */
const NEEDED = new Map(
  Object.entries({
    apikey: ['key', 'value'],
    asap: ['privateKey'],
    awsv4: ['accessKey', 'secretKey'],
    basic: ['username'],
    bearer: ['token'],
    digest: ['username'],
    edgegrid: ['accessToken', 'clientToken', 'clientSecret'],
    hawk: ['authId', 'authKey'],
    jwt: ['algorithm'],
    noauth: [],
    ntlm: [],
    oauth1: ['consumerKey'],
    oauth2: ['accessToken'],
  }),
);

/** The one list that the lint and the server go by. Undefined for a type that can't be signed. */
export function neededSettings(type: string, settings: Record<string, unknown>): string[] | undefined {
  if (type === 'oauth2' && settings.grant_type === 'client_credentials') return ['accessTokenUrl', 'clientId'];
  // Some APIs take a token as the password, with no name.
  if (type === 'basic' && !settings.username && settings.password) return ['password'];
  return NEEDED.get(type);
}
