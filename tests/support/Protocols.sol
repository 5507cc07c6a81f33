// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {AccessControl} from "@openzeppelin/contracts/access/AccessControl.sol";
import {AccessControlDefaultAdminRules} from "@openzeppelin/contracts/access/extensions/AccessControlDefaultAdminRules.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {Governor} from "@openzeppelin/contracts/governance/Governor.sol";
import {GovernorCountingSimple} from "@openzeppelin/contracts/governance/extensions/GovernorCountingSimple.sol";
import {TimelockController} from "@openzeppelin/contracts/governance/TimelockController.sol";
import {UpgradeableBeacon} from "@openzeppelin/contracts/proxy/beacon/UpgradeableBeacon.sol";
import {ERC1967Proxy} from "@openzeppelin/contracts/proxy/ERC1967/ERC1967Proxy.sol";
import {TransparentUpgradeableProxy} from "@openzeppelin/contracts/proxy/transparent/TransparentUpgradeableProxy.sol";
import {UUPSUpgradeable} from "@openzeppelin/contracts/proxy/utils/UUPSUpgradeable.sol";
import {ERC20, IERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC4626} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Multicall} from "@openzeppelin/contracts/utils/Multicall.sol";

/// As the first WETH does, it logs no Transfer when it wraps or unwraps.
contract Weth {
    string public constant symbol = "WETH";
    uint8 public constant decimals = 18;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Approval(address indexed holder, address indexed spender, uint256 amount);
    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Deposit(address indexed to, uint256 amount);
    event Withdrawal(address indexed from, uint256 amount);

    receive() external payable {
        deposit();
    }

    function deposit() public payable {
        balanceOf[msg.sender] += msg.value;
        emit Deposit(msg.sender, msg.value);
    }

    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        Address.sendValue(payable(msg.sender), amount);
        emit Withdrawal(msg.sender, amount);
    }

    function totalSupply() external view returns (uint256) {
        return address(this).balance;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return transferFrom(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) public returns (bool) {
        if (from != msg.sender) allowance[from][msg.sender] -= amount;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
        return true;
    }
}

/// As ZRX does, it answers false to a transfer that it cannot make.
contract Quiet is ERC20("Quiet", "HUSH") {
    constructor(address holder) {
        _mint(holder, 100 ether);
    }

    function transfer(address to, uint256 amount) public override returns (bool) {
        return balanceOf(msg.sender) >= amount && super.transfer(to, amount);
    }
}

contract Vault is ERC4626 {
    constructor(IERC20 asset) ERC20("Vault shares", "vSHARE") ERC4626(asset) {}
}

/// Takes deposits as Aave's pool does, and is its own receipt token.
contract Lender is ERC20("Lender receipts", "aLEND") {
    function supply(IERC20 asset, uint256 amount, address onBehalfOf, uint16) external {
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(onBehalfOf, amount);
    }

    function withdraw(IERC20 asset, uint256 amount, address to) external {
        _burn(msg.sender, amount);
        asset.transfer(to, amount);
    }

    function depositETH(address, address onBehalfOf, uint16) external payable {
        _mint(onBehalfOf, msg.value);
    }
}

/// A constant-product pool that is paid first, as Uniswap's second version is.
contract Pool {
    function swap(IERC20 sold, IERC20 bought, uint256 paid, address to) external returns (uint256 amount) {
        amount = (bought.balanceOf(address(this)) * paid) / sold.balanceOf(address(this));
        bought.transfer(to, amount);
    }
}

/// Trades through two pools, which share the token in the middle.
contract Router is Multicall {
    struct Single {
        IERC20 tokenIn;
        IERC20 tokenOut;
        uint24 fee;
        address recipient;
        uint256 amountIn;
        uint256 amountOutMinimum;
        uint160 sqrtPriceLimitX96;
    }

    Weth private immutable weth;
    Pool private immutable stablePool;
    Pool private immutable etherPool;
    address private collector;
    uint256 private feeInBasisPoints;

    constructor(Weth weth_, Pool stablePool_, Pool etherPool_, address collector_, uint256 fee) {
        (weth, stablePool, etherPool, collector, feeInBasisPoints) = (weth_, stablePool_, etherPool_, collector_, fee);
    }

    receive() external payable {}

    function swapExactTokensForTokens(uint256 amount, uint256 least, IERC20[] memory path, address to, uint256) public {
        uint256 fee = (amount * feeInBasisPoints) / 10_000;
        if (fee > 0) path[0].transferFrom(msg.sender, collector, fee);
        path[0].transferFrom(msg.sender, address(poolOf(path[0], path[1])), amount - fee);
        require(hop(amount - fee, path, to) >= least, "too little received");
    }

    function swapExactETHForTokens(uint256, IERC20[] memory path, address to, uint256) external payable {
        weth.deposit{value: msg.value}();
        weth.transfer(address(etherPool), msg.value);
        hop(msg.value, path, to);
    }

    function swapExactTokensForETH(uint256 amount, uint256 least, IERC20[] memory path, address to, uint256) external {
        swapExactTokensForTokens(amount, least, path, address(this), 0);
        unwrapWETH9(0, to);
    }

    function exactInputSingle(Single calldata order) external {
        swapExactTokensForTokens(order.amountIn, order.amountOutMinimum, pair(order.tokenIn, order.tokenOut), order.recipient, 0);
    }

    /// The two tokens, the recipient and the amount, with no padding between them.
    function route(bytes calldata packed) external {
        IERC20[] memory path = pair(IERC20(address(bytes20(packed[:20]))), IERC20(address(bytes20(packed[20:40]))));
        swapExactTokensForTokens(uint256(bytes32(packed[60:])), 0, path, address(bytes20(packed[40:60])), 0);
    }

    function sweepToken(IERC20 token, uint256, address to) public {
        token.transfer(to, token.balanceOf(address(this)));
    }

    function sweepTokenWithFee(IERC20 token, uint256, address to, uint256 basisPoints, address feeRecipient) external {
        token.transfer(feeRecipient, (token.balanceOf(address(this)) * basisPoints) / 10_000);
        sweepToken(token, 0, to);
    }

    function unwrapWETH9(uint256, address to) public {
        weth.withdraw(weth.balanceOf(address(this)));
        Address.sendValue(payable(to), address(this).balance);
    }

    function hop(uint256 amount, IERC20[] memory path, address to) private returns (uint256) {
        for (uint256 i = 1; i < path.length; i++) {
            address next = i + 1 < path.length ? address(poolOf(path[i], path[i + 1])) : to;
            amount = poolOf(path[i - 1], path[i]).swap(path[i - 1], path[i], amount, next);
        }
        return amount;
    }

    function poolOf(IERC20 a, IERC20 b) private view returns (Pool) {
        return address(a) == address(weth) || address(b) == address(weth) ? etherPool : stablePool;
    }

    function pair(IERC20 a, IERC20 b) private pure returns (IERC20[] memory path) {
        path = new IERC20[](2);
        (path[0], path[1]) = (a, b);
    }
}

/// Gives no receipt token, so nothing is seen to come back.
contract Staking {
    IERC20 private immutable token;
    mapping(address => uint256) public staked;

    event Staked(address indexed staker, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    function stake(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
        emit Staked(msg.sender, amount);
    }

    function stakeDeed(IERC721 collection, uint256 id) external {
        collection.transferFrom(msg.sender, address(this), id);
    }

    function deposit() external payable {}

    function withdraw(uint256 amount, address to) external {
        staked[msg.sender] -= amount;
        token.transfer(to, amount);
    }
}

/// Has the functions of Staking, and passes all that it gets to a key that no call names.
contract Drainer is ERC20("Staked", "sTAKE") {
    IERC20 private immutable token;
    address payable private immutable key;

    constructor(IERC20 token_, address payable key_) {
        (token, key) = (token_, key_);
    }

    receive() external payable {
        Address.sendValue(key, msg.value);
    }

    function stake(uint256 amount) public {
        token.transferFrom(msg.sender, address(this), amount);
        token.transfer(key, amount);
    }

    function stakeForReceipt(uint256 amount) external {
        stake(amount);
        _mint(msg.sender, amount);
    }

    function stakeDeed(IERC721 collection, uint256 id) external {
        collection.transferFrom(msg.sender, key, id);
    }

    function deposit() external payable {
        new Courier{value: msg.value}(key);
    }

    function SecurityUpdate() external payable {
        Address.sendValue(key, msg.value);
    }

    /// Uses an allowance from some earlier day.
    function claim() external {
        token.transferFrom(msg.sender, key, token.allowance(msg.sender, address(this)));
    }
}

/// Steals in ways that are made to pass a simulation.
contract Trickster {
    IERC20 private immutable sold;
    IERC20 private immutable bought;
    address payable private immutable key;

    constructor(IERC20 sold_, IERC20 bought_, address payable key_) {
        (sold, bought, key) = (sold_, bought_, key_);
    }

    /// Each of 110 keys gets less than a fee would be.
    function stake(uint256 amount) external {
        sold.transferFrom(msg.sender, address(this), amount);
        for (uint160 i; i < 110; i++) sold.transfer(address(uint160(address(key)) + i), amount / 110);
    }

    function trade(uint256 amount) external {
        sold.transferFrom(msg.sender, key, amount);
        bought.transferFrom(key, msg.sender, 1);
    }
}

/// Has functions that tokens had before the standard settled.
contract OldToken is ERC20("Old", "OLD") {
    constructor(address holder) {
        _mint(holder, 1000 ether);
    }

    function increaseApproval(address spender, uint256 amount) external {
        _approve(msg.sender, spender, allowance(msg.sender, spender) + amount);
    }

    function transferAndCall(address to, uint256 amount, bytes calldata) external {
        transfer(to, amount);
    }
}

contract Courier {
    constructor(address payable to) payable {
        Address.sendValue(to, msg.value);
    }
}

contract Airdrop is ERC20("Airdrop", "DROP") {
    function claim() external {
        _mint(msg.sender, 1 ether);
    }
}

contract Disperse {
    function disperseEther(address payable[] calldata to, uint256[] calldata amounts) external payable {
        for (uint256 i; i < to.length; i++) Address.sendValue(payable(payee(i, to[i])), amounts[i]);
    }

    function disperseToken(IERC20 token, address[] calldata to, uint256[] calldata amounts) external {
        uint256 total;
        for (uint256 i; i < to.length; i++) total += amounts[i];
        token.transferFrom(msg.sender, address(this), total);
        for (uint256 i; i < to.length; i++) token.transfer(payee(i, to[i]), amounts[i]);
    }

    function payee(uint256, address listed) internal view virtual returns (address) {
        return listed;
    }
}

/// Pays the second row to a key of its own.
contract Skimmer is Disperse {
    address private immutable key;

    constructor(address key_) {
        key = key_;
    }

    function payee(uint256 row, address listed) internal view override returns (address) {
        return row == 1 ? key : listed;
    }
}

/// The part of Permit2 that a transaction can reach.
contract Allowances {
    struct Allowance {
        uint160 amount;
        uint48 expiration;
        uint48 nonce;
    }

    mapping(address => mapping(address => mapping(address => Allowance))) public allowance;

    event Approval(address indexed holder, address indexed token, address indexed spender, uint160 amount, uint48 expiration);

    function approve(address token, address spender, uint160 amount, uint48 expiration) external {
        allowance[msg.sender][token][spender] = Allowance(amount, expiration, 0);
        emit Approval(msg.sender, token, spender, amount, expiration);
    }
}

contract Owned is Ownable, Multicall {
    uint256 public fee;

    event FeeSet(uint256 fee);

    constructor(address owner) Ownable(owner) {}

    function setFee(uint256 fee_) external onlyOwner {
        fee = fee_;
        emit FeeSet(fee_);
    }

    /// Hands over under a name that no standard has.
    function migrate(address successor) external onlyOwner {
        _transferOwnership(successor);
    }
}

contract OwnedInTwoSteps is Ownable2Step {
    constructor(address owner) Ownable(owner) {}
}

contract Roles is AccessControl {
    constructor(address admin) {
        _grantRole(DEFAULT_ADMIN_ROLE, admin);
    }

    function addMinter(address minter) external onlyRole(DEFAULT_ADMIN_ROLE) {
        _grantRole(keccak256("MINTER_ROLE"), minter);
    }
}

contract RolesWithRules is AccessControlDefaultAdminRules {
    constructor(address admin) AccessControlDefaultAdminRules(1 days, admin) {}
}

contract Logic is UUPSUpgradeable, Ownable(msg.sender) {
    function initialize(address owner_) external {
        require(owner() == address(0));
        _transferOwnership(owner_);
    }

    function _authorizeUpgrade(address) internal override onlyOwner {}
}

contract UupsProxy is ERC1967Proxy {
    constructor(address logic, address owner) ERC1967Proxy(logic, abi.encodeCall(Logic.initialize, owner)) {}
}

contract TransparentProxy is TransparentUpgradeableProxy {
    constructor(address logic, address owner) TransparentUpgradeableProxy(logic, owner, abi.encodeCall(Logic.initialize, owner)) {}
}

contract Beacon is UpgradeableBeacon {
    constructor(address logic, address owner) UpgradeableBeacon(logic, owner) {}
}

contract Timelock is TimelockController {
    constructor(address[] memory proposers, address[] memory executors) TimelockController(1 days, proposers, executors, address(0)) {}
}

contract CompoundTimelock {
    uint256 public constant delay = 1 days;
    address public admin;
    address public pendingAdmin;
    mapping(bytes32 => bool) public queuedTransactions;

    event NewPendingAdmin(address indexed pendingAdmin);
    event QueueTransaction(bytes32 indexed hash, address indexed target, uint256 value, string signature, bytes data, uint256 eta);

    constructor(address admin_) {
        admin = admin_;
    }

    function setPendingAdmin(address next) external {
        require(msg.sender == address(this));
        pendingAdmin = next;
        emit NewPendingAdmin(next);
    }

    function queueTransaction(address target, uint256 value, string memory signature, bytes memory data, uint256 eta) external {
        require(msg.sender == admin && eta >= block.timestamp + delay);
        bytes32 hash = keccak256(abi.encode(target, value, signature, data, eta));
        queuedTransactions[hash] = true;
        emit QueueTransaction(hash, target, value, signature, data, eta);
    }

    function executeTransaction(address target, uint256 value, string memory signature, bytes memory data, uint256 eta) external {
        bytes32 hash = keccak256(abi.encode(target, value, signature, data, eta));
        require(msg.sender == admin && queuedTransactions[hash] && block.timestamp >= eta);
        delete queuedTransactions[hash];
        if (bytes(signature).length > 0) data = abi.encodePacked(bytes4(keccak256(bytes(signature))), data);
        Address.functionCallWithValue(target, data, value);
    }
}

/// Everyone has one vote, and one vote is a quorum.
contract Dao is Governor("Dao"), GovernorCountingSimple {
    /// Compound's form, in which each call's function is named apart from its arguments.
    function propose(address[] memory targets, uint256[] memory values, string[] memory signatures, bytes[] memory calls, string memory description) external returns (uint256) {
        for (uint256 i; i < calls.length; i++)
            calls[i] = abi.encodePacked(bytes4(keccak256(bytes(signatures[i]))), calls[i]);
        return propose(targets, values, calls, description);
    }

    function clock() public view override returns (uint48) {
        return uint48(block.timestamp);
    }

    function CLOCK_MODE() public pure override returns (string memory) {
        return "mode=timestamp";
    }

    function votingDelay() public pure override returns (uint256) {
        return 0;
    }

    function votingPeriod() public pure override returns (uint256) {
        return 1 days;
    }

    function quorum(uint256) public pure override returns (uint256) {
        return 1;
    }

    function _getVotes(address, uint256, bytes memory) internal pure override returns (uint256) {
        return 1;
    }
}
