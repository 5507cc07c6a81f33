// For a page whose worker is awake already. Imported first, it has the state sent while the rest of the code is evaluated.
import browser from 'webextension-polyfill'
import { openEarlyPort } from './earlyPort'

openEarlyPort(browser.runtime)
