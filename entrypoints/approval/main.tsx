import { Approval } from '../../lib/ui/approval/Approval'
import { mount } from '../../lib/ui/shell/mount'

mount(<Approval />)
