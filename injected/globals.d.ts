/** WebKit's bridge to the app. It exists in our isolated world only. */
declare const webkit: { messageHandlers: { privis: { postMessage(message: string): Promise<string> } } };
