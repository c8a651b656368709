--!strict
-- Collects errors that no check can catch, such as those in the package's event handlers.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local MAX_PENDING_COUNT = 3 -- a handler may raise an error on every frame

local remote = ReplicatedStorage.SelfTestErrorRemote
local pendingMessages: { string } = {}

-- Errors of Roblox's own scripts and of plugins are ignored: their stacks name neither module.
local function connectErrorHandler(handler: (message: string) -> ())
	game:GetService("ScriptContext").Error:Connect(function(message: string, stackTrace: string)
		local text = `{message}\n{stackTrace}`
		if string.find(text, "Teeter", 1, true) or string.find(text, "SelfTest", 1, true) then
			handler(message)
		end
	end)
end

local function addMessage(message: string)
	if #pendingMessages < MAX_PENDING_COUNT and not table.find(pendingMessages, message) then
		table.insert(pendingMessages, message)
	end
end

local UncaughtErrors = {}

--- Server: starts collecting the errors of the server and of every client.
function UncaughtErrors.startCollecting()
	connectErrorHandler(function(message)
		addMessage(`on the server, {message}`)
	end)
	remote.OnServerEvent:Connect(function(player: Player, message: string)
		addMessage(`on the client of {player.Name}, {message}`)
	end)
end

--- Client: sends each error to the server.
function UncaughtErrors.forwardToServer()
	connectErrorHandler(function(message)
		remote:FireServer(message)
	end)
end

--- Server: returns the distinct errors collected since the previous call.
function UncaughtErrors.takeMessages(): { string }
	local messages = pendingMessages
	pendingMessages = {}
	return messages
end

return table.freeze(UncaughtErrors)
