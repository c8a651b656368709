--!strict
-- Makes a corpse that outlives its character.

local Characters = require("../Runtime/Characters")
local Clones = require("./Clones")
local Events = require("../Runtime/Events")
local Grip = require("../Rig/Grip")
local Holds = require("./Holds")
local Limbs = require("../Rig/Limbs")
local Reactions = require("../Model/Character/Reactions")
local Rig = require("../Rig")
local Roster = require("./Roster")
local Throws = require("../Model/Rules/Throws")

local HOLD_SECONDS = 0.1 -- for which the copy of a carried body stays in its grip

-- A copy of a weld or a rope is tied to whatever the original is, such as one who carries it.
local function reachesOut(joint: any, copy: Model): boolean
	local one: Instance?, other: Instance? = nil, nil
	if joint:IsA("JointInstance") or joint:IsA("WeldConstraint") then
		one, other = joint.Part0, joint.Part1
	elseif joint:IsA("Constraint") then
		one, other = joint.Attachment0, joint.Attachment1
	end
	return not ((one or joint):IsDescendantOf(copy) and (other or joint):IsDescendantOf(copy))
end

local function copyOf(model: Model): Model
	local wasArchivable = model.Archivable -- a player's character is not
	model.Archivable = true
	local copy = model:Clone()
	model.Archivable = wasArchivable
	for _, instance in copy:GetDescendants() do
		if
			instance:IsA("BaseScript")
			or instance:IsA("ForceField")
			or reachesOut(instance, copy)
		then
			instance:Destroy()
		end
	end
	if Clones.identify(copy) == "Clone" then
		Clones.restore(copy)
	end
	copy:SetAttribute(Events.ATTRIBUTE, nil)
	copy:RemoveTag(Events.TAG)
	return copy
end

-- The two lie in one place, so they pass through each other for as long as both are there.
local function keepApart(copy: Rig.Rig, original: Rig.Rig)
	if not (copy.Model.Parent and original.Model:IsDescendantOf(workspace)) then
		return
	end
	local folder = Instance.new("Folder")
	folder.Name, folder.Archivable = "TeeterApart", false
	Rig.keepApart(copy, Rig.partsOf(original), folder)
	folder.Parent = copy.Model
	original.Model.AncestryChanged:Once(function()
		folder:Destroy()
	end)
end

-- The copy of a carried body is held for a moment, so that it drops as a released body does.
local function dropFromGrip(copy: Rig.Rig, grip: Grip.Grip)
	local limb = copy.ByJoint[grip.Joint]
	local hold = Holds.take(copy.Model, grip.By, limb and limb.Part, nil)
	if hold then
		task.delay(HOLD_SECONDS, Holds.release, copy.Model, hold, nil)
	end
end

-- Such as that of the killing blow, which has yet to move the body.
local function throwOnItsWay(record: Characters.Record?): Throws.Throw?
	local launch = record and record.Playing and record.Playing.Control.Launch
	return (record and record.Lease and record.Lease.Handover.Throw) or (launch and launch.Throw)
end

local function leave(model: Model): Model?
	local original, record = Rig.find(model), Characters.byModel[model]
	local copy = original and Rig.find(copyOf(model))
	if not (original and copy) then
		return nil
	end
	local humanoid = copy.Humanoid
	humanoid.BreakJointsOnDeath, humanoid.RequiresNeck, humanoid.Health = false, false, 0
	humanoid.DisplayDistanceType = Enum.HumanoidDisplayDistanceType.None
	copy.Model.Parent = workspace
	local velocity = Rig.velocityOf(original.Root)
	copy.Root.AssemblyLinearVelocity = if copy.Root.Anchored then Vector3.zero else velocity
	Roster.start(copy.Model, function(character, facts, now)
		Roster.recordOf(copy.Model).IsCopy = true
		return Reactions.lieDead(character, {
			Rigid = record ~= nil and record.Character.Rigid,
			Speed = velocity.Magnitude,
			Height = copy.Root.Position.Y,
			Throw = throwOnItsWay(record),
		}, facts, now)
	end)
	for place, limb in copy.Limbs do -- now that each is loose
		local same = original.ByJoint[limb.Index]
		local from = same and same.Part
		if from and (place == 1 or Limbs.isLoose(limb)) then
			limb.Part.CFrame = from.CFrame
			-- On an anchored part, a velocity would make a conveyor belt.
			limb.Part.AssemblyLinearVelocity = if limb.Part.Anchored
				then Vector3.zero
				else Rig.velocityOf(from)
		end
	end
	if record and record.Grip then
		dropFromGrip(copy, record.Grip)
	end
	task.defer(keepApart, copy, original)
	return copy.Model
end

return table.freeze({ leave = leave })
