// Where the site is, and the channel on which its worker speaks to every tab.

export const root = new URL("../../", import.meta.url).href;
export const channel = new BroadcastChannel(`kumakuku ${root}`);
