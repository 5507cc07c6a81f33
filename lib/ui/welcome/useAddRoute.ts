import { useEffect } from 'react'
import { useLocation } from 'wouter'
import { routes } from '../shell/routes'

let carried: { task: string; input: unknown } | undefined

/**
 * The page that adds Safes also stands in for Home and for a Safe that is not added, and there the first Safe would
 * replace it in the middle of its work. So a task first moves to the page's own route, and starts there.
 */
export function useAddRoute<Input>(task: string, start: (input: Input) => unknown): (input: Input) => void {
  const [location, navigate] = useLocation()
  useEffect(() => {
    if (carried?.task !== task) return
    const input = carried.input as Input
    carried = undefined
    start(input)
  }, [location])
  return (input) => {
    if (location === routes.addSafe) return void start(input)
    carried = { task, input }
    navigate(routes.addSafe, { replace: true })
  }
}
