import { mostParticles } from '../../core/constants'

const perBurst = 14
const colours = ['#9db4ff', '#5b7cfa', '#3450d1']

/** Throws a few shards from the pointer. */
export function burst(x: number, y: number): void {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return
  const room = Math.min(perBurst, mostParticles - document.querySelectorAll('[data-particle]').length)
  for (let index = 0; index < room; index++) {
    const shard = document.createElement('span')
    shard.dataset.particle = ''
    shard.style.cssText = `position:fixed;z-index:20;left:${x}px;top:${y}px;width:12px;height:16px;pointer-events:none;clip-path:polygon(50% 0,100% 100%,0 70%);background:${colours[index % colours.length]}`
    document.body.append(shard)
    const [across, up] = [(Math.random() - 0.5) * 260, Math.random() * 70]
    const path = [
      { translate: '0 0', rotate: '0turn', opacity: 1 },
      { translate: `${across / 2}px ${-up}px`, opacity: 1, offset: 0.35 },
      { translate: `${across}px ${160 - up}px`, rotate: `${across / 90}turn`, opacity: 0 },
    ]
    shard.animate(path, { duration: 900, easing: 'ease-out' }).onfinish = () => shard.remove()
  }
}
