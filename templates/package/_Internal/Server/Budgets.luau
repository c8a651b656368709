--!strict
-- Counts the NPCs that MaxSimulated and MaxCorpses limit, and destroys corpses beyond the limit.

local Players = game:GetService("Players")

local Characters = require("../Runtime/Characters")
local Corpses = require("../Model/Character/Corpses")
local Events = require("../Runtime/Events")
local Handover = require("../Model/Sync/Handover")
local Modes = require("../Model/Character/Modes")
local Rig = require("../Rig")
local Rulebook = require("../Tuning/Rulebook")

type Record = Characters.Record

-- NPCs only, oldest first.
local simulated: { Record } = {} -- those whose limbs physics moves
local corpses: { Record } = {}
local copies: { Record } = {} -- the corpses that LeaveCorpse made

local function setMembership(records: { Record }, record: Record, isMember: boolean)
	local index = table.find(records, record)
	if isMember and not index then
		table.insert(records, record)
	elseif index and not isMember then
		table.remove(records, index)
	end
end

-- A corpse that loses its rig, or leaves Workspace and returns, is in no reaction but is still dead.
local function isCorpse(record: Record): boolean
	local humanoid = record.Model:FindFirstChildOfClass("Humanoid")
	return Modes.traitsOf(record.Character.Mode).IsDead
		or (record.IsCorpse == true and (not humanoid or Rig.isDead(humanoid)))
end

local function removeCorpse(record: Record)
	setMembership(corpses, record, false)
	setMembership(copies, record, false)
end

local function destroyCorpse(record: Record)
	removeCorpse(record)
	record.IsCulled = true
	Events.write(function()
		record.IsCulled = isCorpse(record)
		if record.IsCulled then
			record.Model:Destroy()
		end
	end)
end

local Budgets = { removeCorpse = removeCorpse }

--- Destroys the oldest corpses beyond the limits.
function Budgets.cullCorpses()
	while Corpses.exceedsCorpseLimit(#corpses, Rulebook.current) do
		destroyCorpse(corpses[1])
	end
	while Corpses.exceedsCopyLimit(#copies, Rulebook.isConfigured("MaxCorpses")) do
		destroyCorpse(copies[1])
	end
end

--- Returns whether physics may move the limbs of `model` in a reaction that starts now.
function Budgets.hasRoom(model: Model): boolean
	return Handover.hasRoom(#simulated, Rulebook.current.Settings.MaxSimulated)
		or Players:GetPlayerFromCharacter(model) ~= nil
end

--- After a change of mode, a revival, or a move into or out of Workspace.
function Budgets.update(record: Record)
	local isNpc = not Players:GetPlayerFromCharacter(record.Model)
	record.IsCorpse = isNpc and isCorpse(record)
	record.Kept = record.Kept or record.IsCorpse == true
	local isCounted = record.IsCorpse == true
		and not record.IsCulled
		and record.Model:IsDescendantOf(workspace)
	setMembership(simulated, record, isNpc and Corpses.countsTowardBudget(record.Character))
	setMembership(corpses, record, isCounted)
	setMembership(copies, record, isCounted and record.IsCopy == true)
	Budgets.cullCorpses()
end

return table.freeze(Budgets)
