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
