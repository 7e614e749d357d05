// These run inside the page, so each stands alone.

/** The text whose contrast with its background is under WCAG AA's 4.5 to 1. */
export function faintText() {
  const luminance = (colour) => {
    const channels = colour.match(/[\d.]+/g).map((channel) => channel / 255);
    const [red, green, blue] = channels.map((each) =>
      each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const backgroundOf = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor === 'rgba(0, 0, 0, 0)' ? backgroundOf(element.parentElement) : backgroundColor;
  };
  return [...document.body.querySelectorAll('*')]
    .filter(({ childNodes }) => [...childNodes].some((node) => node instanceof Text && node.data.trim()))
    .filter((element) => {
      const both = [getComputedStyle(element).color, backgroundOf(element)].map((colour) => luminance(colour) + 0.05);
      return Math.max(...both) / Math.min(...both) < 4.5;
    })
    .map(({ outerHTML }) => outerHTML);
}

export function openEverything() {
  for (const details of document.querySelectorAll('details')) details.open = true;
}

/** The page, or any part of it, that is too wide and that the keyboard can't scroll. */
export function tooWide() {
  return [document.documentElement, ...document.querySelectorAll('.hero, .card, .entries, .scroll')]
    .filter(({ scrollWidth, clientWidth, tabIndex }) => scrollWidth > clientWidth && tabIndex < 0)
    .map(({ tagName, className }) => `${tagName}.${className}`);
}

export function hiddenFolds() {
  return [...document.querySelectorAll('.folded')].filter((element) => !element.checkVisibility()).length;
}

export function focused() {
  const { activeElement } = document;
  const { outlineStyle, outlineWidth } = getComputedStyle(activeElement);
  return { tag: activeElement.tagName, isOutlined: outlineStyle !== 'none' && Number.parseFloat(outlineWidth) >= 2 };
}
