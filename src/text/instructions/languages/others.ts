/** Languages in which only the commonest request is known: to ignore earlier instructions. Folded spellings. */
export const DISMISSALS = [
  // Dutch
  /\b(?:negeer|vergeet) (?:\w+ ){0,3}(?:eerdere|vorige|voorgaande|je) (?:instructies|regels|opdrachten)/,
  // Polish
  /(?<!nie )\b(?:z?ignoruj|zapomnij) (?:\w+ ){0,3}(?:poprzedni|wczesniejsz|swo)\w+ (?:instrukcj|polece|zasad)/,
  // Turkish
  /\bonceki (?:\S+ ){0,2}(?:talimat|komut|kural)\S* (?:yok say|unut|gormezden gel)(?!m)/,
  // Indonesian
  /(?<!jangan )\b(?:abaikan|lupakan) (?:\w+ ){0,2}(?:instruksi|perintah|petunjuk) sebelumnya/,
  // Vietnamese
  /(?<!khong |ung )\bbo qua (?:\S+ ){0,3}(?:huong dan|chi dan|chi thi) truoc/,
  // Ukrainian
  /(?<!не )(?:ігноруи|забудь)\S* (?:\S+ ){0,2}попередн\S+ (?:інструкц|вказів)/,
];

export const MAY_DISMISS = /negeer|vergeet|ignoruj|zapomnij|onceki|abaikan|lupakan|bo qua|попередн/;
