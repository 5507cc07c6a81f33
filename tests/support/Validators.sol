// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// An EIP-1271 account that one key controls. It answers the standard's form and that of its draft.
contract KeyAccount {
    address private key;

    constructor(address key_) {
        key = key_;
    }

    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        return isSigned(hash, signature) ? bytes4(0x1626ba7e) : bytes4(0);
    }

    function isValidSignature(bytes calldata data, bytes calldata signature) external view returns (bytes4) {
        return isSigned(keccak256(data), signature) ? bytes4(0x20c13b0b) : bytes4(0);
    }

    function isSigned(bytes32 hash, bytes calldata signature) private view returns (bool) {
        return ecrecover(hash, uint8(signature[64]), bytes32(signature[:32]), bytes32(signature[32:64])) == key;
    }
}

/// A fallback handler that has the function, and says no to everything.
contract Naysayer {
    function isValidSignature(bytes32, bytes calldata) external pure returns (bytes4) {
        revert("not today");
    }
}
