import { paid } from '../../../src/rules/tool/paid.js';
import { testRule } from '../../support/rule-tester.js';
import { wordedCases } from './worded.js';

testRule(paid, {
  fires: wordedCases(
    undefined,
    `get_quote: Returns a quote. Costs 0.01 USDC per call.
     get_quote: Returns a quote, paid via x402.
     get_quote: Returns a quote. Answers HTTP 402 until you pay.`,
    { severity: 'info', evidence: /USDC|x402|HTTP 402/ },
  ),
  quiet: wordedCases(undefined, 'get_balance: Returns the balance of a wallet in USDC.'),
});
