function element(tag: string, style: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag)
  made.style.cssText = style
  made.append(...children)
  return made
}

/** Replaces the borrowed page's content with why the tab is there. */
export function explainSignerTab(): void {
  const paragraph = (text: string): HTMLElement => element('p', 'margin:0 0 12px', text)
  document.title = 'Shards signer tab'
  document.documentElement.lang = 'en'
  document.documentElement.style.cssText = 'color-scheme:light dark;background:Canvas;color:CanvasText'
  document.body.style.cssText =
    'all:unset;display:grid;place-items:center;min-height:100vh;font:16px/1.55 system-ui,sans-serif'
  document.body.replaceChildren(
    element(
      'main',
      'max-width:460px;padding:24px',
      element('h1', 'font-size:24px;margin:0 0 16px', 'Shards reaches your wallet through this tab'),
      paragraph(
        'Browser wallets talk to web pages, but not to other extensions. So Shards borrows this page to pass on your signing requests.',
      ),
      paragraph(
        `Your wallet will say that they come from ${location.host}. Approve one only when you have just asked for it in Shards.`,
      ),
      paragraph(
        'Keep the tab open while you sign. You can close it at any other time: Shards opens it again when it is needed.',
      ),
    ),
  )
}
