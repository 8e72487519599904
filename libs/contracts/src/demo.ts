/** The demo's suite, and its folder in `/sources`. */
export const DEMO = 'komorebi-demo';
