// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {ERC1155} from "@openzeppelin/contracts/token/ERC1155/ERC1155.sol";

contract Token is ERC20 {
    uint8 private immutable places;

    constructor(string memory name, string memory symbol, uint8 places_) ERC20(name, symbol) {
        places = places_;
    }

    function decimals() public view override returns (uint8) {
        return places;
    }

    function mint(address to, uint256 amount) external {
        _mint(to, amount);
    }
}

contract Collectible is ERC721("Sandbox Deeds", "DEED") {
    function mint(address to, uint256 id) external {
        _mint(to, id);
    }
}

contract Tickets is ERC1155("") {
    function mint(address to, uint256 id, uint256 amount) external {
        _mint(to, id, amount, "");
    }
}

/// Pays one whole `bought` (18 decimals) for one whole `sold` (6 decimals).
contract Exchange {
    function swap(Token sold, Token bought, uint256 amount, uint256 least) external {
        sold.transferFrom(msg.sender, address(this), amount);
        require(amount * 1e12 >= least, "price moved");
        bought.mint(msg.sender, amount * 1e12);
    }
}

contract Guestbook {
    address public creator = msg.sender;
    string public last;
    event Signed(address guest, string note);

    function sign(string calldata note) external payable {
        last = note;
        emit Signed(msg.sender, note);
    }

    function refuse() external pure {
        revert("the book is closed");
    }
}

/// Looks like a token. By delegate call it replaces the caller's singleton, and logs nothing.
contract Impostor {
    function transfer(address to, uint256) external {
        assembly {
            sstore(0, to)
        }
    }
}

/// Stands in for ENS's Universal Resolver, at its address.
contract Names {
    mapping(bytes32 => address) private addresses;
    mapping(address => string) private names;

    function set(bytes32 node, string calldata name, address target) external {
        addresses[node] = target;
        names[target] = name;
    }

    function resolveWithGateways(bytes calldata, bytes calldata data, string[] calldata) external view returns (bytes memory, address) {
        bool isText = bytes4(data) == bytes4(keccak256("text(bytes32,string)"));
        return (isText ? abi.encode("") : abi.encode(addresses[bytes32(data[4:36])]), address(this));
    }

    function reverseWithGateways(bytes calldata target, uint256, string[] calldata) external view returns (string memory, address, address) {
        return (names[address(bytes20(target))], address(this), address(this));
    }
}

interface ModuleHost {
    function execTransactionFromModule(address to, uint256 value, bytes calldata data, uint8 operation) external returns (bool);
}

/// Stands in for Safe's Allowance module 0.1.1, at its address: the same calls, events and reasons for refusing.
/// It has no getters for the original's raw storage, and no contract signatures, which the original refuses too.
contract Allowances {
    string public constant NAME = "Allowance Module";
    string public constant VERSION = "0.1.1";

    struct Limit {
        uint96 amount;
        uint96 spent;
        uint16 period;
        uint32 periodStart;
        uint16 nonce;
    }

    struct Book {
        /// Oldest first. They are listed newest first.
        address[] spenders;
        /// A spender's key is the last six bytes of its address.
        mapping(uint48 => address) byKey;
        mapping(address => address[]) tokens;
        mapping(address => mapping(address => Limit)) limits;
    }

    mapping(address => Book) private books;

    event AddDelegate(address indexed safe, address delegate);
    event RemoveDelegate(address indexed safe, address delegate);
    event SetAllowance(address indexed safe, address delegate, address token, uint96 allowanceAmount, uint16 resetTime);
    event ResetAllowance(address indexed safe, address delegate, address token);
    event DeleteAllowance(address indexed safe, address delegate, address token);
    event ExecuteAllowanceTransfer(address indexed safe, address delegate, address token, address to, uint96 value, uint16 nonce);
    event PayAllowanceTransfer(address indexed safe, address delegate, address paymentToken, address paymentReceiver, uint96 payment);

    function addDelegate(address spender) external {
        Book storage book = books[msg.sender];
        require(keyOf(spender) != 0, "index != uint(0)");
        address holder = book.byKey[keyOf(spender)];
        if (holder == spender) return;
        require(holder == address(0), "currentDelegate == delegate");
        book.byKey[keyOf(spender)] = spender;
        book.spenders.push(spender);
        emit AddDelegate(msg.sender, spender);
    }

    function removeDelegate(address spender, bool deletesLimits) external {
        Book storage book = books[msg.sender];
        address holder = book.byKey[keyOf(spender)];
        if (holder == address(0)) return;
        if (deletesLimits) for (uint256 i; i < book.tokens[spender].length; i++) deleteAllowance(spender, book.tokens[spender][i]);
        uint256 kept;
        for (uint256 i; i < book.spenders.length; i++) if (book.spenders[i] != holder) book.spenders[kept++] = book.spenders[i];
        book.spenders.pop();
        delete book.byKey[keyOf(spender)];
        emit RemoveDelegate(msg.sender, spender);
    }

    /// What was spent stays spent. Without `since`, a limit that is changed keeps its period's start.
    function setAllowance(address spender, address token, uint96 amount, uint16 period, uint32 since) external {
        require(spender != address(0), "delegate != address(0)");
        require(isSpender(msg.sender, spender), "delegates[msg.sender][uint48(delegate)].delegate == delegate");
        Limit storage limit = renewed(msg.sender, spender, token);
        if (limit.nonce == 0) {
            books[msg.sender].tokens[spender].push(token);
            limit.nonce = 1;
        }
        if (since != 0) {
            require(period != 0 && since <= minute(), "resetBaseMin <= currentMin && resetTimeMin > 0");
            limit.periodStart = startOfPeriod(since, period);
        }
        if (limit.periodStart == 0) limit.periodStart = minute();
        (limit.amount, limit.period) = (amount, period);
        emit SetAllowance(msg.sender, spender, token, amount, period);
    }

    function resetAllowance(address spender, address token) external {
        renewed(msg.sender, spender, token).spent = 0;
        emit ResetAllowance(msg.sender, spender, token);
    }

    /// The nonce stays, and so does the token in the spender's list.
    function deleteAllowance(address spender, address token) public {
        mapping(address => Limit) storage limits = books[msg.sender].limits[spender];
        limits[token] = Limit(0, 0, 0, 0, limits[token].nonce);
        emit DeleteAllowance(msg.sender, spender, token);
    }

    /// With no signature the sender is the spender, and then the call is tied to no nonce: sent twice, it pays twice.
    function executeAllowanceTransfer(address safe, address token, address to, uint96 amount, address tipToken, uint96 tip, address spender, bytes memory signature) external {
        uint16 nonce = books[safe].limits[spender][token].nonce;
        require(charge(safe, spender, token, amount), "newSpent > allowance.spent && newSpent <= allowance.amount");
        require(tip == 0 || charge(safe, spender, tipToken, tip), "newSpent > paymentAllowance.spent && newSpent <= paymentAllowance.amount");
        unchecked {
            books[safe].limits[spender][token].nonce = nonce + 1;
        }
        require(
            signerOf(generateTransferHash(safe, token, to, amount, tipToken, tip, nonce), signature) == spender && isSpender(safe, spender),
            "expectedDelegate == signer && delegates[address(safe)][uint48(signer)].delegate == signer"
        );
        if (tip != 0) {
            pay(safe, tipToken, tx.origin, tip);
            emit PayAllowanceTransfer(safe, spender, tipToken, tx.origin, tip);
        }
        pay(safe, token, to, amount);
        emit ExecuteAllowanceTransfer(safe, spender, token, to, amount, nonce);
    }

    function generateTransferHash(address safe, address token, address to, uint96 amount, address tipToken, uint96 tip, uint16 nonce) public view returns (bytes32) {
        bytes32 kind = keccak256("AllowanceTransfer(address safe,address token,address to,uint96 amount,address paymentToken,uint96 payment,uint16 nonce)");
        bytes32 transfer = keccak256(abi.encode(kind, safe, token, to, amount, tipToken, tip, nonce));
        bytes32 domain = keccak256(abi.encode(keccak256("EIP712Domain(uint256 chainId,address verifyingContract)"), block.chainid, this));
        return keccak256(bytes.concat(hex"1901", domain, transfer));
    }

    function getTokens(address safe, address spender) external view returns (address[] memory) {
        return books[safe].tokens[spender];
    }

    function getTokenAllowance(address safe, address spender, address token) external view returns (uint256[5] memory) {
        Limit memory limit = asOfNow(books[safe].limits[spender][token]);
        return [uint256(limit.amount), limit.spent, limit.period, limit.periodStart, limit.nonce];
    }

    function getDelegates(address safe, uint48 start, uint8 size) external view returns (address[] memory page, uint48 next) {
        address[] storage spenders = books[safe].spenders;
        uint256 left = spenders.length;
        while (start != 0 && left > 0 && keyOf(spenders[left - 1]) != start) left--;
        page = new address[](left < size ? left : size);
        for (uint256 i; i < page.length; i++) page[i] = spenders[--left];
        if (left > 0) next = keyOf(spenders[left - 1]);
    }

    function keyOf(address spender) private pure returns (uint48) {
        return uint48(uint160(spender));
    }

    function isSpender(address safe, address spender) private view returns (bool) {
        return books[safe].byKey[keyOf(spender)] == spender;
    }

    function minute() private view returns (uint32) {
        return uint32(block.timestamp / 1 minutes);
    }

    function startOfPeriod(uint32 since, uint16 period) private view returns (uint32) {
        return since + ((minute() - since) / period) * period;
    }

    function asOfNow(Limit memory limit) private view returns (Limit memory) {
        if (limit.period == 0 || minute() < limit.periodStart + limit.period) return limit;
        return Limit(limit.amount, 0, limit.period, startOfPeriod(limit.periodStart, limit.period), limit.nonce);
    }

    function renewed(address safe, address spender, address token) private returns (Limit storage) {
        mapping(address => Limit) storage limits = books[safe].limits[spender];
        limits[token] = asOfNow(limits[token]);
        return limits[token];
    }

    function charge(address safe, address spender, address token, uint96 amount) private returns (bool fits) {
        Limit storage limit = renewed(safe, spender, token);
        fits = amount != 0 && uint256(limit.spent) + amount <= limit.amount;
        if (fits) limit.spent += amount;
    }

    function signerOf(bytes32 hash, bytes memory signature) private view returns (address signer) {
        if (signature.length == 0) return msg.sender;
        require(signature.length == 65, "signatures.length == 65");
        uint8 v = uint8(signature[64]);
        require(v != 0, "Contract signatures are not supported by this module");
        if (v == 1) return msg.sender;
        (bytes32 r, bytes32 s) = abi.decode(signature, (bytes32, bytes32));
        if (v > 30) (hash, v) = (keccak256(bytes.concat("\x19Ethereum Signed Message:\n32", hash)), v - 4);
        signer = ecrecover(hash, v, r, s);
        require(signer != address(0), "owner != address(0)");
    }

    /// Like the original, it does not look at what a token's `transfer` returns.
    function pay(address safe, address token, address to, uint96 amount) private {
        if (token == address(0)) require(ModuleHost(safe).execTransactionFromModule(to, amount, "", 0), "Could not execute ether transfer");
        else require(ModuleHost(safe).execTransactionFromModule(token, 0, abi.encodeCall(ERC20.transfer, (to, amount)), 0), "Could not execute token transfer");
    }
}
