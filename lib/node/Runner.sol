// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

/// Never deployed. Put at an address by a state override, it makes several calls in one eth_call, each on top of the last.
contract Runner {
    struct Step {
        address target;
        uint256 value;
        bytes data;
    }

    struct Result {
        bool succeeded;
        bytes returned;
    }

    function run(Step[] calldata steps) external returns (Result[] memory results) {
        results = new Result[](steps.length);
        for (uint256 i; i < steps.length; i++) {
            uint256 gasBefore = gasleft();
            (bool succeeded, bytes memory returned) = steps[i].target.call{value: steps[i].value}(steps[i].data);
            // A call that used nearly all the gas may have failed only for the node's cap.
            require(succeeded || gasleft() > gasBefore / 8, "out of gas");
            results[i] = Result(succeeded, returned);
        }
    }

    /// It stands in for an account, so it takes the coin and NFTs, whose hooks must return their own selector.
    fallback(bytes calldata) external payable returns (bytes memory) {
        return abi.encode(msg.sig);
    }
}
