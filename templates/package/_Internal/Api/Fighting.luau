--!strict
-- What the calls for hits and for a character's poise do, once their arguments are checked.

local RunService = game:GetService("RunService")

local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Checks = require("../Model/Tuning/Checks")
local Core = require("../Poise/Core")
local Hits = require("../Server/Hits")
local Inbox = require("../Client/Inbox")
local JointTable = require("../Model/Skeleton/Joints")
local Model = require("../Model/Character/Hits")
local Outbox = require("../Client/Outbox")
local Predictions = require("../Client/Predictions")
local Reentrancy = require("../Runtime/Reentrancy")
local Rig = require("../Rig")
local Roster = require("../Server/Roster")
local Time = require("../Runtime/Time")
local Types = require("../Types")
local Warnings = require("../Server/Warnings")

-- A vector's direction, or zero if it has none. Its length may overflow 32 bits.
local function unit(vector: Vector3): Vector3
	local x, y, z = vector.X, vector.Y, vector.Z
	local size = math.sqrt(x * x + y * y + z * z)
	return if size > 0 then Vector3.new(x / size, y / size, z / size) else Vector3.zero
end

local function landingOf(hit: Types.Hit, impact: Types.Impact): Model.Hit
	local way = unit(hit.Direction or Vector3.zero)
	return {
		Impact = impact,
		Seed = Hits.newSeed(),
		DirectionX = way.X,
		DirectionY = way.Y,
		DirectionZ = way.Z,
		Intensity = hit.Intensity or 1,
		PoiseDamage = hit.PoiseDamage,
		Joint = JointTable.NO_JOINT,
	}
end

local Fighting = {}

function Fighting.hit(character: Model, hit: Types.Hit, impact: Types.Impact): Types.PoiseResult
	local ignoredField = Checks.findIgnoredField(impact)
	if ignoredField then
		local subject = if type(hit.Impact) == "string"
			then `impact "{hit.Impact}"`
			else "an impact"
		Warnings.printOnce(`in {subject} given to Hit, {ignoredField}`)
	end
	-- A projectile may outlive its target.
	local record = if character:IsDescendantOf(game) then Roster.recordOf(character) else nil
	return record and Reentrancy.turn(record, Hits.land, landingOf(hit, impact), table.clone(hit))
		or { Outcome = "Nothing", Damage = 0, Overshoot = 0 }
end

function Fighting.predict(character: Model, hit: Types.Hit, impact: Types.Impact)
	local landing, source: Instance? = landingOf(hit, impact), hit.Source
	local isShown = character:IsDescendantOf(workspace)
		and Reentrancy.turn(Inbox.recordOf(character), Predictions.show, landing, table.clone(hit))
	if isShown and source and source:IsA("Model") and source:IsDescendantOf(workspace) then
		Reentrancy.turn(Inbox.recordOf(source), Predictions.pause, landing)
	end
end

function Fighting.anticipate(character: Model, direction: Vector3)
	if character:IsDescendantOf(workspace) then
		Reentrancy.turn(Roster.recordOf(character), Hits.anticipate, unit(direction))
	end
end

function Fighting.protectJoints(character: Model, bits: number)
	local record = Roster.recordOf(character)
	record.Character.Protected, record.Kept = bits, true
end

function Fighting.canAct(character: Model): boolean
	local record = Characters.byModel[character]
	return not Rig.isDead(character:FindFirstChildOfClass("Humanoid"))
		and (not record or Character.canAct(record.Character))
end

function Fighting.setImmune(character: Model, seconds: number)
	Reentrancy.turn(Roster.recordOf(character), Hits.setImmune, seconds)
end

function Fighting.isImmune(character: Model): boolean
	local record = Characters.byModel[character]
	return record ~= nil and Character.isImmune(record.Character, Time.now())
end

function Fighting.getPoise(character: Model): Types.PoisePool
	local record = if RunService:IsServer()
		then Roster.recordOf(character)
		else Inbox.recordOf(character)
	if RunService:IsServer() then
		Hits.coreOf(record)
	elseif not record.Core then
		Outbox.ask(character)
		Inbox.coreOf(record)
	end
	return record.Pool :: Types.PoisePool
end

function Fighting.setPoiseProfile(character: Model, profile: Types.PoiseProfile)
	Core.setProfile(Hits.coreOf(Roster.recordOf(character)), profile)
end

return table.freeze(Fighting)
