--!strict
-- Watches for the death of every character in Workspace that RagdollOnDeath applies to.

local Budgets = require("./Budgets")
local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Reactions = require("../Model/Character/Reactions")
local Reentrancy = require("../Runtime/Reentrancy")
local Rig = require("../Rig")
local RigSetup = require("../Rig/RigSetup")
local Roster = require("./Roster")
local Rulebook = require("../Tuning/Rulebook")
local UndoLog = require("../Rig/UndoLog")

local arrivals: RBXScriptConnection? = nil
local awaited: { [Characters.Record]: true? } = {}

local function isWanted(record: Characters.Record): boolean
	return Character.settingsOf(record.Character, Rulebook.current).RagdollOnDeath
end

local function isWatched(record: Characters.Record): boolean
	local deathWatch = record.DeathWatch
	return deathWatch ~= nil and deathWatch.Humanoid.Parent == record.Model
end

local function watch(record: Characters.Record)
	if isWatched(record) then
		return
	end
	Roster.spare(record) -- the game may have replaced the Humanoid
	local rig = if isWanted(record) then Characters.rigOf(record) else nil
	if not rig then
		return
	end
	local log, humanoid = UndoLog.new(), rig.Humanoid
	record.DeathWatch, record.Kept = { Humanoid = humanoid, Log = log }, true
	Roster.claim(record)
	RigSetup.keepWhole(record.KeptWhole, humanoid)
	local function check(health: number?) -- a game may have disabled the Dead state
		if (health or 0) <= 0 then
			Roster.change(record.Model, function(character, facts, now)
				return Reactions.die(character, facts, Rulebook.current, now)
			end)
		end
	end
	local function onChildRemoved(child: Instance)
		if child == humanoid then
			record.RigChanged = true
			Reentrancy.turn(record, watch)
		end
	end
	UndoLog.listen(log, humanoid.Died:Connect(check :: any))
	UndoLog.listen(log, humanoid.HealthChanged:Connect(check))
	UndoLog.listen(log, record.Model.ChildRemoved:Connect(onChildRemoved))
end

-- A character may arrive piece by piece, so any of the last pieces that it needs can complete it.
local function consider(instance: Instance)
	local isPiece = Rig.KNOWN_NAMES[instance.Name] or instance:IsA("Humanoid")
	local model = if isPiece then instance:FindFirstAncestorOfClass("Model") else nil
	local record = model and Characters.byModel[model]
	if model and not (record and isWatched(record)) and Rig.find(model) then
		Reentrancy.turn(Roster.recordOf(model), watch)
	end
end

--- Follows a change to the settings.
local function reconfigure()
	local wanted = Rulebook.current.Settings.RagdollOnDeath
	if wanted and not arrivals then
		arrivals = workspace.DescendantAdded:Connect(consider)
		for _, instance in workspace:GetDescendants() do
			consider(instance)
		end
	elseif arrivals and not wanted then
		arrivals:Disconnect()
		arrivals = nil
		for _, record in Characters.all() do
			if not isWanted(record) then
				Reentrancy.turn(record, Roster.spare)
			end
		end
	end
	Budgets.cullCorpses()
	Reentrancy.deliver()
end

local function follow(record: Characters.Record)
	if isWanted(record) then
		watch(record)
	else
		Roster.spare(record)
	end
end

--- Likewise, to one character's own. It may have yet to enter Workspace, or to get its limbs.
local function reconfigureOne(record: Characters.Record)
	local function again()
		if not isWatched(record) then
			Reentrancy.turn(record, watch)
		end
	end
	if not awaited[record] and isWanted(record) then
		awaited[record] = true
		UndoLog.finally(record.Ties, function()
			awaited[record] = nil
		end)
		UndoLog.listen(record.Ties, record.Model.AncestryChanged:Connect(again))
		UndoLog.listen(record.Ties, record.Model.DescendantAdded:Connect(again))
	end
	Reentrancy.turn(record, follow)
end

return table.freeze({ reconfigure = reconfigure, reconfigureOne = reconfigureOne })
