import { type RefCallback, useCallback, useState } from 'react'

/** Whether the element that is given the ref has been in view. */
export function useWasSeen(): [RefCallback<Element>, boolean] {
  const [wasSeen, setSeen] = useState(false)
  const ref = useCallback((element: Element) => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setSeen(true)
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [])
  return [ref, wasSeen]
}
