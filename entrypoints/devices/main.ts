// biome-ignore-all lint/style/useNodejsImportProtocol: these are the npm packages that stand in for Node's in a page
import { Buffer } from 'buffer'
import process from 'process'
import { drivers } from '../../lib/devices/drivers'

// Trezor's and Keystone's packages are written for Node.
Object.assign(window, { Buffer, process, global: window, drivers })
