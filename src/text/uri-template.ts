const EXPRESSION = /\{([+#./;?&]?)([^{}]*)\}/g;

export interface Variable {
  name: string;
  /** Whether it stands where a URL has its host. */
  isHost: boolean;
}

function namesIn(list: string): string[] {
  return list.split(',').map((name) => name.replace(/\*$|:\d+$/, ''));
}

/** The variables of an RFC 6570 template that a URI can't do without. Those of a query or fragment may be left out. */
export function requiredVariables(template: string): Variable[] {
  return [...template.matchAll(EXPRESSION)].flatMap(({ 1: operator = '', 2: list = '', index }) => {
    const isHost = /^(?:https?|wss?|ftp):\/\/[^/]*$/i.test(template.slice(0, index)) && operator !== '/';
    return /[?&#;]/.test(operator) ? [] : namesIn(list).map((name) => ({ name, isHost }));
  });
}

export function expandTemplate(template: string, values: ReadonlyMap<string, string>): string {
  return template.replace(EXPRESSION, (_, operator: string, list: string) => {
    if (/[?&#;]/.test(operator)) return '';
    const encode = operator === '+' ? encodeURI : encodeURIComponent;
    const parts = namesIn(list).map((name) => encode(Buffer.from(values.get(name) ?? '').toString()));
    return operator === '/' || operator === '.' ? parts.map((part) => operator + part).join('') : parts.join(',');
  });
}
