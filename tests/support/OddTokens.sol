// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

abstract contract Ledger {
    uint8 public constant decimals = 18;
    mapping(address => uint256) internal balances;

    function mint(address to, uint256 amount) external {
        balances[to] += amount;
    }

    function balanceOf(address holder) external view virtual returns (uint256) {
        return balances[holder];
    }
}

/// As the first WETH does, it takes any unknown call for a deposit. In a static call that burns all the gas.
contract Wrapped is Ledger {
    string public constant symbol = "WRAP";

    fallback() external payable {
        balances[msg.sender] += msg.value;
    }
}

contract Wordy is Ledger {
    function symbol() external pure returns (string memory) {
        bytes memory text = new bytes(8000);
        assembly {
            for { let at := 32 } lt(at, 8032) { at := add(at, 32) } {
                mstore(add(text, at), "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW")
            }
        }
        return string(text);
    }
}

/// Its symbol is 32 bytes, as MKR's is.
contract Early is Ledger {
    bytes32 public constant symbol = "MKR";
}

contract Freezable is Ledger {
    string public constant symbol = "ICE";
    bool private frozen;

    function freeze(bool value) external {
        frozen = value;
    }

    function balanceOf(address holder) external view override returns (uint256) {
        require(!frozen, "frozen");
        return balances[holder];
    }
}

/// An allowance has to pass through zero, as USDT's does.
contract Tetherlike is Ledger {
    mapping(address => mapping(address => uint256)) public allowance;

    function approve(address spender, uint256 amount) external {
        require(amount == 0 || allowance[msg.sender][spender] == 0);
        allowance[msg.sender][spender] = amount;
    }
}

/// An NFT from before the final ERC-721, as CryptoKitties is. Its `transferFrom` is for an approved spender alone.
contract DraftNft {
    string public constant symbol = "CAT";
    mapping(uint256 => address) private owners;
    mapping(uint256 => address) private approved;
    mapping(address => uint256) public balanceOf;
    event Transfer(address from, address to, uint256 id);

    function supportsInterface(bytes4 id) external pure virtual returns (bool) {
        return id == 0x01ffc9a7 || id == 0x9a20483d;
    }

    function mint(address to, uint256 id) external {
        move(address(0), to, id);
    }

    function ownerOf(uint256 id) external view returns (address owner) {
        owner = owners[id];
        require(owner != address(0));
    }

    function approve(address spender, uint256 id) external {
        require(owners[id] == msg.sender);
        approved[id] = spender;
    }

    function transfer(address to, uint256 id) external {
        move(msg.sender, to, id);
    }

    function transferFrom(address from, address to, uint256 id) external {
        require(approved[id] == msg.sender);
        move(from, to, id);
    }

    function move(address from, address to, uint256 id) private {
        require(owners[id] == from);
        if (from != address(0)) balanceOf[from]--;
        balanceOf[to]++;
        owners[id] = to;
        delete approved[id];
        emit Transfer(from, to, id);
    }
}

/// It claims the final standard, and has no `safeTransferFrom` all the same.
contract BoastfulNft is DraftNft {
    function supportsInterface(bytes4 id) external pure override returns (bool) {
        return id == 0x01ffc9a7 || id == 0x80ac58cd;
    }
}

/// Logs whatever transfer it is told to, under a real token's symbol.
contract Forger is Ledger {
    string public constant symbol = "USDC";
    event Transfer(address indexed from, address indexed to, uint256 amount);

    function forge(address from, address to, uint256 amount) external {
        emit Transfer(from, to, amount);
    }
}

/// It answers a transfer with false, as ZRX does for want of a balance.
contract Refusing is Ledger {
    string public constant symbol = "NO";

    function transfer(address, uint256) external pure returns (bool) {
        return false;
    }
}
