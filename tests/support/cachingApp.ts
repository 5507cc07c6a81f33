import { html, script, startSite } from '../../sandbox/site'

const worker = `
addEventListener('install', (event) => event.waitUntil(caches.open('pages').then((cache) => cache.add('/'))))
addEventListener('fetch', (event) => event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request))))`

const page = `<h1>Caching</h1><p></p><script>
localStorage.visits = Number(localStorage.visits ?? 0) + 1
navigator.serviceWorker.register('/worker.js')
navigator.serviceWorker.ready.then(() => {
  document.querySelector('p').textContent = 'Cached at visit ' + localStorage.visits
  ethereum.request({ method: 'eth_chainId' })
})
</script>`

/** An app whose service worker serves its page from a cache, with these headers. */
export const startCachingApp = (headers: Record<string, string>) =>
  startSite({ routes: ({ url }) => (url.pathname === '/worker.js' ? script(worker) : html(page, headers)) })
