--!strict
-- Starting Teeter on a peer, and changing its settings.

local RunService = game:GetService("RunService")

local Arguments = require("../Arguments")
local Client = require("../Client")
local Deaths = require("../Server/Deaths")
local Fields = require("../Tuning/Fields")
local Protocol = require("../Net/Protocol")
local Roster = require("../Server/Roster")
local Rulebook = require("../Tuning/Rulebook")
local Server = require("../Server")
local Types = require("../Types")
local Warnings = require("../Server/Warnings")
local Watching = require("../Server/Watching")

local SECOND_RUN = "Teeter is already running here, and this is a second copy of it, as in an Actor or "
	.. "the command bar. It cannot see or move characters; call Teeter from an ordinary script"

-- Settings do not replicate, so one that only the other side reads has no effect.
local function warnAboutOtherSide(changes: { [string]: unknown })
	local side = if RunService:IsServer() then "Server" else "Client"
	for _, field in Fields.Settings do
		if changes[field.Key] ~= nil and field.Side ~= side then
			local hint = if side == "Server"
				then "on the server; configure it from a LocalScript"
				else "on a client; configure it on the server"
			Warnings.printOnce(`{field.Key} has no effect {hint}`)
		end
	end
end

local Setup = {}

function Setup.configure(changes: Types.Settings, character: Model?)
	if character then
		local record = Roster.recordOf(character)
		record.Character.Settings, record.Kept =
			Rulebook.ownSettings(record.Character.Settings, changes), true
		Deaths.reconfigureOne(record)
		Watching.reconfigure(character)
		return
	end
	warnAboutOtherSide(changes :: any)
	Rulebook.configure(changes)
	if RunService:IsServer() then
		Deaths.reconfigure()
		Watching.reconfigure(nil)
	end
end

local withDriverRange = {
	__index = function(_, key: unknown): number?
		return if key == "DriverRange" then Rulebook.current.Settings.DriverRange else nil
	end,
	__newindex = function(_, key: unknown, value: unknown)
		if key ~= "DriverRange" then
			error(`Teeter.{tostring(key)} cannot be set; see Teeter.Configure`, 2)
		end
		local changes: any = { DriverRange = if value == nil then "nil" else value }
		Arguments.settings("settings", changes)
		Setup.configure(changes)
	end,
}

--- Starts this peer's side, and freezes the public table.
function Setup.start<Api>(api: Api): Api & { DriverRange: number }
	task.spawn(function() -- a client may have to wait for the remote
		local remote = Protocol.claimRemote()
		if not remote then
			Arguments.cannotWork = SECOND_RUN
			warn(SECOND_RUN)
		elseif RunService:IsServer() then
			Server.start(remote)
		else
			Client.start(remote)
		end
	end)
	return table.freeze(setmetatable(api :: any, withDriverRange) :: any) :: any
end

return table.freeze(Setup)
