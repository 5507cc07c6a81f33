// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

interface Safe {
    function execTransactionFromModuleReturnData(address to, uint256 value, bytes calldata data, uint8 operation)
        external
        returns (bool, bytes memory);
}

/// Never deployed. Made a module of a Safe by state overrides, it has the Safe make some calls and then answers one question.
contract Replay {
    struct Call {
        address to;
        uint256 value;
        bytes data;
        uint8 operation;
    }

    enum Question {
        SafeCalls,
        SelfCalls,
        Creation,
        Balance,
        Code
    }

    /// `failed` counts from 1, and is 0 if every call worked. `reason` is what that call returned.
    function replay(Safe safe, Call[] calldata calls, Question question, Call calldata about)
        external
        returns (uint256 failed, bytes memory reason, bool succeeded, bytes memory answer, uint256 gasUsed)
    {
        for (uint256 i; i < calls.length; i++) {
            (succeeded, answer) = asSafe(safe, calls[i]);
            if (!succeeded && failed == 0) (failed, reason) = (i + 1, answer);
        }
        gasUsed = gasleft();
        if (question == Question.SafeCalls) (succeeded, answer) = asSafe(safe, about);
        else if (question == Question.SelfCalls) (succeeded, answer) = about.to.call{value: about.value}(about.data);
        else if (question == Question.Creation) (succeeded, answer) = construct(about.data);
        else (succeeded, answer) = (true, question == Question.Code ? about.to.code : abi.encode(about.to.balance));
        gasUsed -= gasleft();
    }

    function asSafe(Safe safe, Call calldata call) private returns (bool, bytes memory) {
        return safe.execTransactionFromModuleReturnData(call.to, call.value, call.data, call.operation);
    }

    /// What a constructor returns or reverts with, as an eth_call with no target gives it.
    function construct(bytes memory code) private returns (bool, bytes memory) {
        address made;
        uint256 size;
        assembly {
            made := create(0, add(code, 32), mload(code))
            size := returndatasize()
        }
        bytes memory reason = new bytes(size);
        assembly {
            returndatacopy(add(reason, 32), 0, size)
        }
        return made == address(0) ? (false, reason) : (true, made.code);
    }

    /// It stands in for an account, so it takes the coin and NFTs, whose hooks must return their own selector.
    fallback(bytes calldata) external payable returns (bytes memory) {
        return abi.encode(msg.sig);
    }
}
