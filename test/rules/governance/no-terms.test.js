import { noTerms } from '../../../src/rules/governance/no-terms.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { html, redirect, site, text } from './sites.js';

testRule(noTerms, {
  fires: {
    'nothing there': [site(), { severity: 'info' }],
    'one page for every path': [site({}, () => html('Notes', `<a href="/terms">Terms</a> ${Math.random()}`)), {}],
    'a page that echoes its path': [site({}, (path) => html(`Nothing at ${path}`)), {}],
    'a soft 404': [site({ '/terms': html('Page not found') }), {}],
    'every path sent to a login': [site({}, (path) => redirect(`/login?next=${path}`)), {}],
    'the words in another sense': [site({}, undefined, 'Looks up license plates by search terms.'), {}],
  },
  quiet: {
    'a privacy page': site({ '/privacy': html('Datenschutz') }),
    'a licence file': site({ '/LICENSE': text('Anyone may use this.') }),
    'a real page beside a catch-all': site({ '/terms': html('Terms of use') }, () => html('Notes')),
    'a redirect to the terms': site({ '/terms': redirect('https://localhost:1/legal/terms') }),
    'a mention': site({}, undefined, 'Use is subject to our Terms of Service.'),
    'answers that settle nothing': site({}, () => [503, {}]),
    'plain loopback, which is not asked': overHttp(),
  },
});
