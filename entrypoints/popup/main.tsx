import { Popup } from '../../lib/ui/popup/Popup'
import { mount } from '../../lib/ui/shell/mount'

mount(<Popup />)
