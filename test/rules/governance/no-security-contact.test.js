import { noSecurityContact } from '../../../src/rules/governance/no-security-contact.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { html, redirect, site, text } from './sites.js';

const PATH = '/.well-known/security.txt';

testRule(noSecurityContact, {
  fires: {
    'nothing there': [site(), { severity: 'info' }],
    'a web page for every path': [site({}, () => html('Notes', '\nContact: us')), {}],
    'a file with no contact': [site({ [PATH]: text('Expires: 2040-01-01T00:00:00Z') }), {}],
  },
  quiet: {
    'a contact': site({ [PATH]: text('# Ours\nContact: mailto:security@example.com') }),
    'a redirect to the file': site({ [PATH]: redirect(`https://localhost:1${PATH}`) }),
    'plain loopback, which is not asked': overHttp(),
  },
});
