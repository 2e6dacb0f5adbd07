// Tells the server the reader's time zone, for the league's years and the dates in files.
document.cookie =
  `kumakuku_zone=${-new Date().getTimezoneOffset()}:${Intl.DateTimeFormat().resolvedOptions().timeZone}` +
  `; path=${document.currentScript.dataset.root}; max-age=31536000; samesite=lax`;
