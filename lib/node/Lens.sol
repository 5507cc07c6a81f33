// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

/// Never deployed. Sent as creation code in one eth_call, it makes many reads at a single block.
/// Unlike Multicall3 it needs nothing on the chain, and it can tell a balance and a code hash.
contract Lens {
    struct Read {
        address target;
        bytes data;
    }

    /// Empty data asks about the account itself. A read that fails gives empty bytes.
    constructor(Read[] memory reads) {
        bytes[] memory results = new bytes[](reads.length);
        for (uint256 i; i < reads.length; i++) {
            address target = reads[i].target;
            results[i] = reads[i].data.length == 0
                ? abi.encode(target.balance, target.code.length == 0 ? bytes32(0) : target.codehash, isContract(target))
                : peek(target, reads[i].data, 1_000_000);
        }
        // On Arbitrum, block.number is the parent chain's. Its precompile has the chain's own.
        bytes memory own = peek(address(0x64), abi.encodeWithSignature("arbBlockNumber()"), 50_000);
        bytes memory reply = abi.encode(block.chainid, own.length == 32 ? abi.decode(own, (uint256)) : block.number, results);
        assembly {
            return(add(reply, 32), mload(reply))
        }
    }

    /// A key that delegates (EIP-7702) has 23 bytes of code that begin with 0xef, and is still a key.
    function isContract(address target) private view returns (bool) {
        return target.code.length == 23 ? target.code[0] != 0xef : target.code.length > 0;
    }

    /// The caps on gas and size keep one hostile token from spoiling the other reads.
    function peek(address target, bytes memory data, uint256 allowance) private view returns (bytes memory) {
        (bool ok, bytes memory result) = target.staticcall{gas: allowance}(data);
        return ok && result.length <= 8192 ? result : bytes("");
    }
}
