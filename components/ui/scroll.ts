// For the `ref` of an element that must be seen when it appears.

export function scrollToCentre(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

export function scrollToNearest(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** Moves only the nearest region that scrolls, so that the page around it stays where it is. */
export function centreInRegion(element: HTMLElement | null): void {
  const scrolls = (each: HTMLElement): boolean => /auto|scroll/.test(getComputedStyle(each).overflowY);
  let region = element?.parentElement;
  while (region && !scrolls(region)) region = region.parentElement;
  if (!element || !region) return;
  const [inner, outer] = [element.getBoundingClientRect(), region.getBoundingClientRect()];
  region.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}
