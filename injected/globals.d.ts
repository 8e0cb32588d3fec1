/** The engine's bridge to the app, which only our isolated world has. It gives the app's answer, if there is one. */
declare const postToApp: (json: string) => Promise<string | undefined>;
