// Preloaded into the suite, whose auth scenarios read their port right after listen(). Binding to loopback makes
// listen() look its host up first, so this answers that lookup at once.
import dns from 'node:dns';

const { lookup } = dns;
dns.lookup = (host, options, callback) =>
  host === '127.0.0.1' && options?.all
    ? callback(null, [{ address: host, family: 4 }])
    : lookup(host, options, callback);
