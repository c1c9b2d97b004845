// Loads the page, and says so if any part of it fails to load.

try {
  await import("./main.js");
  document.querySelector("main")?.removeAttribute("inert");
} catch (error) {
  const cause = error instanceof Error ? error.message : String(error);
  document.getElementById("status")?.replaceChildren("Not loaded");
  const fault = `plybound could not start: ${cause}. Reload the page to try again.`;
  document.getElementById("fault")?.replaceChildren(fault);
}

export {};
