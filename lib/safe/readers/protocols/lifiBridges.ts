/** The fields of the last argument of LI.FI's two functions for each bridge. They decide the selectors. */
export const lifiBridges: Record<string, string> = {
  Across: 'int64 relayerFeePct, uint32 quoteTimestamp, bytes message, uint256 maxCount',
  AcrossV4:
    'bytes32 receiverAddress, bytes32 refundAddress, bytes32 sendingAssetId, bytes32 receivingAssetId, uint256 outputAmount, uint128 outputAmountMultiplier, bytes32 exclusiveRelayer, uint32 quoteTimestamp, uint32 fillDeadline, uint32 exclusivityParameter, bytes message',
  AcrossV4Swap: 'uint8 swapApiTarget, bytes callData, bytes signature',
  AllBridge:
    'bytes32 recipient, uint256 fees, bytes32 receiveToken, uint256 nonce, uint8 messenger, bool payFeeWithSendingAsset',
  ArbitrumBridge: 'uint256 maxSubmissionCost, uint256 maxGas, uint256 maxGasPrice',
  CelerCircleBridge: 'uint256 maxFee, uint32 minFinalityThreshold',
  Chainflip:
    'bytes nonEVMReceiver, uint32 dstToken, address dstCallReceiver, Swap[] destinationSwaps, uint256 gasAmount, bytes cfParameters',
  DeBridgeDln: 'bytes receivingAssetId, bytes receiver, bytes orderAuthorityDst, uint256 minAmountOut',
  Eco: 'bytes nonEVMReceiver, address prover, uint64 rewardDeadline, bytes encodedRoute, bytes32 solanaATA, address refundRecipient',
  Frax: 'address oft, uint32 dstEid, uint256 nativeFee, address refundRecipient, bytes32 nonEVMReceiver',
  Garden:
    'address redeemer, address refundAddress, uint256 timelock, bytes32 secretHash, bytes32 nonEvmReceiver',
  GasZip: 'bytes32 receiverAddress, uint256 destinationChains',
  Glacis: 'bytes32 receiverAddress, address refundAddress, uint256 nativeFee, bytes32 outputToken',
  GnosisBridge: '',
  LayerSwap:
    'bytes32 requestId, address depositoryReceiver, address refundRecipient, bytes32 nonEVMReceiver, bytes signature, uint256 deadline',
  LiFiIntentEscrowV2:
    'bytes32 dstCallReceiver, bytes32 recipient, address depositAndRefundAddress, uint256 nonce, uint32 expires, uint32 fillDeadline, address inputOracle, bytes32 outputOracle, bytes32 outputSettler, bytes32 outputToken, uint128 outputAmountMultiplier, Swap[] destinationSwaps, bytes outputContext',
  Mayan:
    'bytes32 nonEVMReceiver, address mayanProtocol, bytes protocolData, address swapProtocol, bytes swapData, address middleToken, uint256 minMiddleAmount, address refundRecipient, uint256 mayanAmountIn',
  MegaETHBridge: 'address assetIdOnL2, uint32 l2Gas, bool requiresDepositTo',
  NEARIntents:
    'bytes32 nonEVMReceiver, address depositAddress, bytes32 quoteId, uint256 deadline, uint256 minAmountOut, address refundRecipient, bytes signature',
  OmniBridge: '',
  OptimismBridge: 'address assetIdOnL2, uint32 l2Gas, bool isSynthetix',
  PaxosTransit:
    '((uint32 destEID, address offerAsset, address wantAsset) route, uint256 offerAmount, address receiver, uint256 protocolFee, uint256 integratorFee, address integratorFeeReceiver, bytes32 distributorCode, uint256 deadline, bytes32 salt) quote, bytes signature, uint256 nativeFee, address refundRecipient',
  PolygonBridge: '',
  PolymerCCTP:
    'uint256 polymerTokenFee, uint256 maxCCTPFee, bytes32 nonEVMReceiver, bytes32 solanaReceiverATA, uint32 minFinalityThreshold, address refundRecipient, bytes hookData',
  RelayDepository: 'bytes32 orderId, address depositorAddress',
  Squid:
    'uint8 routeType, string destinationChain, string destinationAddress, string bridgedTokenSymbol, address depositAssetId, (uint8 callType, address target, uint256 value, bytes callData, bytes payload)[] sourceCalls, bytes payload, uint256 fee, bool enableExpress',
  Stargate:
    'uint16 assetId, (uint32 dstEid, bytes32 to, uint256 amountLD, uint256 minAmountLD, bytes extraOptions, bytes composeMsg, bytes oftCmd) sendParams, (uint256 nativeFee, uint256 lzTokenFee) fee, address refundAddress',
  Superset:
    'bytes path, uint256 amountOutMin, address refundAddress, address fallbackEoA, uint256 deadline, uint32 toEid, bytes options, uint256 lzFee',
  Symbiosis:
    'address refundRecipient, bytes32 nonEvmReceiver, bytes firstSwapCalldata, bytes secondSwapCalldata, address firstDexRouter, address secondDexRouter, address[] approvedTokens, address callTo, bytes callData, bool viaOnchainSwapV3, address dex, address dexgateway, bytes onchainSwapData, uint256 fee, uint256 deadline, bytes signature',
  ThorSwap: 'address vault, string memo, uint256 expiration',
  Unit: 'address depositAddress, bytes signature, uint256 deadline',
}
