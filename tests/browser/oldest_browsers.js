// Runs before every page's own scripts, and takes away what Safari 15.4 or Chrome 100 lacks.
// Playwright itself needs checkVisibility, so that one is left to the lint step.
for (const [owner, names] of [
  [window, "requestIdleCallback navigation CompressionStream"],
  [AbortSignal, "any timeout"],
  [Array, "fromAsync"],
  [Array.prototype, "toReversed toSorted toSpliced with"],
  [CanvasRenderingContext2D.prototype, "createConicGradient filter letterSpacing reset roundRect"],
  [Document, "parseHTMLUnsafe"],
  [Document.prototype, "startViewTransition"],
  [Element.prototype, "ariaInvalid moveBefore role setHTMLUnsafe"],
  [HTMLDialogElement.prototype, "requestClose"],
  [HTMLElement.prototype, "hidePopover inert popover showPopover togglePopover"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [HTMLInputElement.prototype, "showPicker"],
  [Map, "groupBy"],
  [Navigator.prototype, "userActivation"],
  [Object, "groupBy"],
  [Promise, "try withResolvers"],
  [Response, "json"],
  [Set.prototype, "difference intersection isDisjointFrom isSubsetOf isSupersetOf union"],
  [String.prototype, "isWellFormed toWellFormed"],
  [URL, "canParse parse"],
  [URLSearchParams.prototype, "size"],
]) {
  for (const name of names.split(" ")) delete owner[name];
}
