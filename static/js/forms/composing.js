// Safari ends a composition before the Enter that ends it, so that key would look like any other.
const COMPOSING = 229;

addEventListener("keydown", (event) => event.keyCode === COMPOSING && event.stopImmediatePropagation(), true);
