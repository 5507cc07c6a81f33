import { createRoot } from 'react-dom/client'

const draw = () => createRoot(document.getElementById('root') as HTMLElement).render(<h1>100 ETH</h1>)

if (location.search) (globalThis as any).chrome.runtime.sendMessage('wake').then(draw)
else draw()
