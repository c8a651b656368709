--!strict
-- Removes the server's pose from a rig that reaches this client while the server is posing it.
--
-- A write to AnimationConstraint.Transform does not replicate, but the instance arrives with its
-- current value, on joining and on streaming in. With no animation playing, that value would stay.

local CollectionService = game:GetService("CollectionService")

local Events = require("../Runtime/Events")
local Rig = require("../Rig")

local function clearJoint(joint: Instance)
	local part = if joint:IsA("AnimationConstraint") then joint.Parent else nil
	if part and Rig.KNOWN_NAMES[part.Name] then
		(joint :: AnimationConstraint).Transform = CFrame.identity
	end
end

local function onDescendantAdded(instance: Instance)
	local isJoint = instance.ClassName == "AnimationConstraint"
	local model = if isJoint then instance:FindFirstAncestorOfClass("Model") else nil
	if model and model:HasTag(Events.IN_USE) then
		clearJoint(instance)
	end
end

local ArrivalPoses = {}

--- Resets the Transform of each AnimationConstraint in a standard part of `model`.
function ArrivalPoses.clearPose(model: Instance)
	for _, descendant in model:GetDescendants() do
		clearJoint(descendant)
	end
end

--- Clears each rig that has the server's tag now, and each that arrives with it later.
function ArrivalPoses.start()
	for _, model in CollectionService:GetTagged(Events.IN_USE) do
		ArrivalPoses.clearPose(model)
	end
	workspace.DescendantAdded:Connect(onDescendantAdded)
end

return table.freeze(ArrivalPoses)
