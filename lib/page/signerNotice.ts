function element(tag: string, style: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag)
  made.style.cssText = style
  made.append(...children)
  return made
}

/** Replaces the borrowed page's content. Its host could change what it shows, so it only says where to look. */
export function explainSignerTab(): void {
  const paragraph = (text: string): HTMLElement => element('p', 'margin:0 0 8px', text)
  document.title = 'Shards signer page'
  document.documentElement.lang = 'en'
  document.documentElement.style.cssText = 'color-scheme:light dark;background:Canvas;color:CanvasText'
  document.body.style.cssText =
    'all:unset;display:grid;place-items:center;min-height:100vh;font:14px/1.5 system-ui,sans-serif'
  document.body.replaceChildren(
    element(
      'main',
      'max-width:440px;padding:12px 16px;overflow-wrap:anywhere',
      element(
        'h1',
        'font-size:16px;line-height:1.3;margin:0 0 8px',
        'Shards reaches your wallet through this tab',
      ),
      paragraph(
        `Check what you sign in the Shards review and in your wallet, never here. Your wallet will say that the request comes from ${location.host}.`,
      ),
      paragraph(
        'Some wallets answer only a page that is in view, so leave this one where it is. It goes back among your tabs by itself.',
      ),
    ),
  )
}
