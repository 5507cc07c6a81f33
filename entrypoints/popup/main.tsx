import { Popup } from '../../lib/ui/popup/Popup'
import { showGlance } from '../../lib/ui/popup/showGlance'
import { mount } from '../../lib/ui/shell/mount'

mount(<Popup />)
void showGlance()
