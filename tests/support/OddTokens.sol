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
