// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {ERC1967Proxy} from "@openzeppelin/contracts/proxy/ERC1967/ERC1967Proxy.sol";
import {BeaconProxy} from "@openzeppelin/contracts/proxy/beacon/BeaconProxy.sol";
import {UpgradeableBeacon} from "@openzeppelin/contracts/proxy/beacon/UpgradeableBeacon.sol";

/// A team's own contract, which no reader knows.
contract Market {
    struct Route {
        address to;
        uint128 cap;
    }

    uint256 public fee;
    error FeeTooHigh(uint256 most);
    event FeeSet(address indexed by, uint256 fee);

    function setFee(uint256 points) external {
        if (points > 100) revert FeeTooHigh(100);
        fee = points;
        emit FeeSet(msg.sender, points);
    }

    function route(Route[] calldata routes, uint256 most, bytes calldata then) external {}
}

/// One of each kind of proxy for a market.
contract Proxies {
    address public plain;
    address public beaconed;
    address public clone;

    constructor(address market) {
        bytes memory start = abi.encodeWithSignature("fee()");
        plain = address(new ERC1967Proxy(market, start));
        beaconed = address(new BeaconProxy(address(new UpgradeableBeacon(market, msg.sender)), start));
        clone = Clones.clone(market);
    }
}
