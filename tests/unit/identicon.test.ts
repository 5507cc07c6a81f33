import { bloSvg } from 'blo'
import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { Identicon } from '../../lib/ui/kit/Identicon'
import { accounts } from '../../sandbox/chain'

const shapesIn = (svg: string) => svg.match(/fill="[^"]+" d="[^"]*"/g)

test.each(accounts.slice(0, 4))(
  "the pattern of %s is the one that Safe{Wallet}'s library draws",
  (address) => {
    const drawn = shapesIn(renderToStaticMarkup(createElement(Identicon, { address })))
    expect(drawn).toHaveLength(3)
    expect(drawn).toEqual(shapesIn(bloSvg(address)))
  },
)
