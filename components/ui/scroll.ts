// For the `ref` of an element that must be seen when it appears.

export function scrollToCentre(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

export function scrollToNearest(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
