// Tells the server the reader's time zone, for the league's years and the dates in files.
const zone = `${-new Date().getTimezoneOffset()}:${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
// This file is static/<version>/js/zone.js, under the app's own path.
const root = new URL("../../..", import.meta.url).pathname;

// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https.
document.cookie = `kumakuku_zone=${zone}; path=${root}; max-age=31536000; samesite=lax`;
