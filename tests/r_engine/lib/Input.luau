-- Server: sends input on a player's client. r-engine has no device input of its own, so these
-- functions call the handlers that the client's scripts have bound or connected.

local ContextActionService = game:GetService("ContextActionService")
local Players = game:GetService("Players")
local UserInputService = game:GetService("UserInputService")

local Runner = require(script.Parent.Runner)

local KEY_INTERVAL = 0.4 -- seconds from one key to the next

local function sendKey(keyCode, inputState)
	for _, arguments in Runner.bindActionSpy.Calls do
		if table.find(arguments, keyCode, 4) then
			local actionName, handler = arguments[1], arguments[2]
			handler(actionName, inputState)
			return
		end
	end
	error(`no action is bound to {keyCode}`)
end

-- Scripts cannot construct an InputObject, but UnbindAction passes one to the action's handler.
local function createInputObject()
	local inputObject = nil
	ContextActionService:BindAction("CreateInputObject", function(_, _, input)
		inputObject = input
	end, false, Enum.KeyCode.F15)
	ContextActionService:UnbindAction("CreateInputObject")
	return inputObject
end

local Input = {}

-- `(player, remote, ...)` returns after the server has received the event.
Input.fireRemote = Runner.defineClientFunction(function(remote, ...)
	remote:FireServer(...)
	task.wait(0.05)
end)

-- `(player, keys)` presses and releases the key for each letter of `keys`.
Input.pressKeys = Runner.defineClientFunction(function(keys)
	for key in string.gmatch(keys, "%a") do
		for _, inputState in { Enum.UserInputState.Begin, Enum.UserInputState.End } do
			sendKey(Enum.KeyCode[key], inputState)
			task.wait(KEY_INTERVAL / 2)
		end
	end
end)

-- `(player, position)` aims the camera from above the player's head, and clicks on `position`.
Input.clickAt = Runner.defineClientFunction(function(position)
	local camera, character = workspace.CurrentCamera, Players.LocalPlayer.Character
	camera.CameraType = Enum.CameraType.Scriptable
	camera.CFrame = CFrame.lookAt(character.Head.Position + Vector3.yAxis, position)
	local input = createInputObject()
	input.UserInputType = Enum.UserInputType.MouseButton1
	input.Position = camera:WorldToScreenPoint(position)
	Runner.Context.FireEvent(UserInputService, "InputBegan", input, false)
end)

return Input
