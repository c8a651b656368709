--!strict
-- Under `teeter selftest`, sends this client's uncaught errors to the server.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local SelfTest = ReplicatedStorage:WaitForChild("SelfTest")

if SelfTest:GetAttribute("Engine") ~= nil then
	require(SelfTest.UncaughtErrors).forwardToServer()
end
